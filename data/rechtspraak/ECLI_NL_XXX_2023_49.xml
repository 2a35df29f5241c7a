<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:49</dcterms:identifier>
      <dcterms:modified>2023-06-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-06-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 23/2813</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
      <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De ouders zijn niet in staat het gezag gezamenlijk uit te oefenen.</para>
      <para>De vader heeft onvoldoende draagkracht om de gevraagde kinderalimentatie te betalen.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het meer of anders verzochte af.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
