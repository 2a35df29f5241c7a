<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:25</dcterms:identifier>
      <dcterms:modified>2019-06-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-06-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Uit het strafblad blijkt dat de verdachte eerder voor diefstal is veroordeeld.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/1925</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De verdachte is verschenen en werd bijgestaan door een raadsman.</para>
      <para>De tenlastelegging is op de zitting gewijzigd.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Uit het strafblad blijkt dat de verdachte eerder voor diefstal is veroordeeld.</para>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De rechtbank acht wettig en overtuigend bewezen dat de verdachte de mishandeling heeft gepleegd.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank veroordeelt de verdachte tot een geldboete.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
