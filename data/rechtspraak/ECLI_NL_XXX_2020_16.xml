<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2020:16</dcterms:identifier>
      <dcterms:modified>2020-09-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2020-09-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Belastingrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De naheffingsaanslag omzetbelasting berust op een controle van de kasadministratie.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 20/1592</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Verweerder heeft een verweerschrift ingediend.</para>
    <para>De inspecteur beschikte niet over een nieuw feit dat navordering rechtvaardigt.</para>
    <para>De naheffingsaanslag omzetbelasting berust op een controle van de kasadministratie.</para>
    <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
    <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
