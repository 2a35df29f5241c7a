<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:18</dcterms:identifier>
      <dcterms:modified>2022-07-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-07-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/1666</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
      <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
      <para>De moeder verzoekt te bepalen dat de minderjarige zijn hoofdverblijfplaats bij haar heeft.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De raadsman heeft vrijspraak bepleit, omdat de herkenning op de camerabeelden onbetrouwbaar is.</para>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
