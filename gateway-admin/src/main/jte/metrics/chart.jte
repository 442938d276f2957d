@param String name
@param String title
<section class="card">
  <h2>${title}</h2>
  <div class="chart" data-chart="${name}" role="img" aria-label="${title}, over time"></div>
</section>
