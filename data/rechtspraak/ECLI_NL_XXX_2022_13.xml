<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:13</dcterms:identifier>
      <dcterms:modified>2022-06-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-06-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/1481</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De moeder verzoekt te bepalen dat de minderjarige zijn hoofdverblijfplaats bij haar heeft.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>De reclassering adviseert een voorwaardelijke straf met een meldplicht.</para>
      <para>De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
      <para>De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
      <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
