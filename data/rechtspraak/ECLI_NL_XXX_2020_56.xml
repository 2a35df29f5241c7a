<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2020:56</dcterms:identifier>
      <dcterms:modified>2020-05-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2020-05-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De rechtbank acht wettig en overtuigend bewezen dat de verdachte de mishandeling heeft gepleegd.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 20/3072</para>
    <para>De tenlastelegging is op de zitting gewijzigd.</para>
    <para>Dit vonnis is gewezen na het onderzoek op de terechtzitting.</para>
    <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    <para>De rechtbank acht wettig en overtuigend bewezen dat de verdachte de mishandeling heeft gepleegd.</para>
    <para>Een verzuimboete is passend, omdat de aangifte ondanks een aanmaning te laat is gedaan.</para>
    <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
    <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
    <para>De rechtbank veroordeelt de verdachte tot een geldboete.</para>
  </uitspraak>
</open-rechtspraak>
