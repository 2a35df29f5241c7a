<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:37</dcterms:identifier>
      <dcterms:modified>2021-06-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-06-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De maatregel van bewaring is opgelegd omdat de vreemdeling zich aan het toezicht heeft onttrokken.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 21/2369</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De minister heeft de aanvraag om een verblijfsvergunning asiel als ongegrond afgewezen.</para>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
      <para>Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
      <para>De maatregel van bewaring is opgelegd omdat de vreemdeling zich aan het toezicht heeft onttrokken.</para>
      <para>De raadsman heeft vrijspraak bepleit, omdat de herkenning op de camerabeelden onbetrouwbaar is.</para>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
