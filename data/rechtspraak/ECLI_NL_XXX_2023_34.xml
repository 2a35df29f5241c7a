<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:34</dcterms:identifier>
      <dcterms:modified>2023-03-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-03-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 23/2258</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>De raad voor de kinderbescherming adviseert de ondertoezichtstelling met een jaar te verlengen.</para>
      <para>De uitkering wegens werkloosheid is geweigerd omdat appellant zelf ontslag heeft genomen.</para>
      <para>De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
      <para>De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
      <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
