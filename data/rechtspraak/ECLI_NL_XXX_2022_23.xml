<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:23</dcterms:identifier>
      <dcterms:modified>2022-08-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-08-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Socialezekerheidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/1851</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De geselecteerde functies zijn in medisch opzicht geschikt.</para>
      <para>Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
      <para>Dringende redenen om van terugvordering van de toeslag af te zien zijn niet gebleken.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep gegrond en vernietigt het bestreden besluit.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
