@import io.keyhit.cli.report.Report
@import io.keyhit.job.Strategy
@import static io.keyhit.cli.report.Formats.*
@import static io.keyhit.error.Wording.*
@param Report report
<div class="sheet">
  <table class="lookups">
    <thead>
      <tr>
        <th scope="col">Lookup</th>
        <th scope="col">Time</th>
        <th scope="col">Memory</th>
        <th scope="col" class="figure">Probes</th>
        <th scope="col" class="figure">Hits</th>
        <th scope="col" class="figure">Misses</th>
      </tr>
    </thead>
    <tbody>
      @for(var lookup : report.lookups())
        !{var stats = lookup.stats(); var loading = length(stats.buildSeconds(), report.mostSeconds());}
        <tr>
          <th scope="row">
            <span class="name">${stats.name()}</span>
            <p class="quiet"><b>${strategy(stats)}</b> because ${lookup.reason()}</p>
          </th>
          <td class="measure">
            ${time(stats.seconds())}
            <svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
              <rect class="load" height="1" width="${loading}"/>
              <rect height="1" x="${loading}" width="${length(stats.probeSeconds(), report.mostSeconds())}"/>
            </svg>
            <p class="quiet"><span class="key load">load ${time(stats.buildSeconds())}</span> <span class="key">probe ${time(stats.probeSeconds())}</span></p>
          </td>
          <td class="measure">
            ${bytes(stats.bytes())}
            <svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
              <rect class="memory" height="1" width="${length(stats.bytes(), report.mostBytes())}"/>
            </svg>
            <p class="quiet">${count(stats.referenceRows(), "row")}@if(stats.queries() > 0), ${number(stats.queries())} ${stats.queries() == 1 ? "query" : "queries"}@endif</p>
          </td>
          @if(stats.strategy() == Strategy.PUSHDOWN)
            <td colspan="3" class="figure quiet">not counted in the database</td>
          @else
            <td class="figure">
              ${number(stats.probes())}
              @if(stats.changes() != null)
                <p class="quiet">${number(stats.changes().inserted())} inserted</p>
                <p class="quiet">${number(stats.changes().updated())} updated</p>
              @endif
              @if(stats.unmet() > 0)
                <p class="quiet">${number(stats.unmet())} unmet</p>
              @endif
            </td>
            <td class="figure">${number(stats.hits())}<p class="quiet">${percent(stats.hits(), stats.probes())}</p></td>
            <td class="figure">${number(stats.misses())}<p class="quiet">${percent(stats.misses(), stats.probes())}</p></td>
          @endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
<p class="quiet">References load at the same time, and probe time is summed over the threads, so these can add up to more than the run took.</p>
