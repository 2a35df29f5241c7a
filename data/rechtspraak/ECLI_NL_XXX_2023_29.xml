<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:29</dcterms:identifier>
      <dcterms:modified>2023-02-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-02-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 23/2073</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
      <para>Een omgangsregeling van een weekend per veertien dagen is in het belang van de kinderen.</para>
      <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
