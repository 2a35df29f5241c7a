<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:20</dcterms:identifier>
      <dcterms:modified>2019-05-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-05-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Uit het strafblad blijkt dat de verdachte eerder voor diefstal is veroordeeld.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 19/1740</para>
    <para>De tenlastelegging is op de zitting gewijzigd.</para>
    <para>Dit vonnis is gewezen na het onderzoek op de terechtzitting.</para>
    <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    <para>Uit het strafblad blijkt dat de verdachte eerder voor diefstal is veroordeeld.</para>
    <para>De officier van justitie heeft een gevangenisstraf van vier maanden gevorderd.</para>
    <para>De kinderrechter heeft voorafgaand aan de zitting met de minderjarige gesproken.</para>
    <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
    <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    <para>De rechtbank verklaart de verdachte strafbaar en legt een taakstraf op.</para>
  </uitspraak>
</open-rechtspraak>
