<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:45</dcterms:identifier>
      <dcterms:modified>2019-10-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-10-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Aan het ontslag op staande voet lag geen dringende reden ten grondslag.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/2665</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
      <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
      <para>Aan het ontslag op staande voet lag geen dringende reden ten grondslag.</para>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
      <para>De verzekeringsarts heeft de beperkingen van appellante in een lijst van mogelijkheden vastgelegd.</para>
      <para>De werkgever verzoekt de arbeidsovereenkomst wegens een verstoorde verhouding te ontbinden.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
