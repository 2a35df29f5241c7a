<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:3</dcterms:identifier>
      <dcterms:modified>2022-04-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-04-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Een omgangsregeling van een weekend per veertien dagen is in het belang van de kinderen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/1111</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
      <para>Volgens de arbeidsdeskundige is appellant minder dan 35 procent arbeidsongeschikt.</para>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
      <para>De raad voor de kinderbescherming adviseert de ondertoezichtstelling met een jaar te verlengen.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>Een omgangsregeling van een weekend per veertien dagen is in het belang van de kinderen.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
