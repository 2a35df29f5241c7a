<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:54</dcterms:identifier>
      <dcterms:modified>2023-07-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-07-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De kinderrechter heeft voorafgaand aan de zitting met de minderjarige gesproken.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 23/2998</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Herplaatsing in een passende functie ligt binnen een redelijke termijn niet in de rede.</para>
      <para>De kinderrechter heeft voorafgaand aan de zitting met de minderjarige gesproken.</para>
      <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
      <para>De ouders zijn niet in staat het gezag gezamenlijk uit te oefenen.</para>
      <para>De moeder verzoekt te bepalen dat de minderjarige zijn hoofdverblijfplaats bij haar heeft.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
