@import io.keyhit.job.Strategy
@import io.keyhit.run.Flow
@import static io.keyhit.cli.report.Formats.*
@import static io.keyhit.error.Wording.*
@param Flow.Lookup lookup
@param boolean isNamedBeside
!{var stats = lookup.stats();}
<div class="box reference">
  <p class="kind">reference@if(!isNamedBeside) of <span class="verbatim">${stats.name()}</span>@endif</p>
  <p class="name">${lookup.reference()}</p>
  <p class="quiet">${strategy(stats)}@if(stats.strategy() != Strategy.PUSHDOWN), ${count(stats.referenceRows(), "row")}@endif@if(stats.probes() > 0), ${percent(stats.hits(), stats.probes())} hit@endif</p>
</div>
