<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:50</dcterms:identifier>
      <dcterms:modified>2019-11-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-11-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De werknemer maakt aanspraak op achterstallig loon en op vakantiegeld.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/2850</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De werknemer maakt aanspraak op achterstallig loon en op vakantiegeld.</para>
      <para>Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>Aan het ontslag op staande voet lag geen dringende reden ten grondslag.</para>
      <para>De kantonrechter kent de werknemer een transitievergoeding toe.</para>
      <para>Aan het ontslag op staande voet lag geen dringende reden ten grondslag.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
