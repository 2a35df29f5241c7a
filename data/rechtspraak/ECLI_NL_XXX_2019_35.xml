<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:35</dcterms:identifier>
      <dcterms:modified>2019-08-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-08-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/2295</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
      <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
      <para>De werknemer maakt aanspraak op achterstallig loon en op vakantiegeld.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
