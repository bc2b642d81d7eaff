@import io.keyhit.run.Flow
@import static io.keyhit.cli.report.Formats.*
@import static io.keyhit.error.Wording.*
@param Flow.Lookup lookup
!{var missed = lookup.missed();}
<div class="sheet">
  <table class="missed">
    <caption><span class="name">${lookup.stats().name()}</span> <span class="quiet">${count(lookup.stats().misses(), "miss")}</span></caption>
    <thead>
      <tr>
        <th scope="col">${missed.columns().isEmpty() ? "Key" : String.join(", ", missed.columns())}</th>
        <th scope="col" class="figure" colspan="2">${missed.exact() ? "Misses" : "Misses, at least"}</th>
      </tr>
    </thead>
    <tbody>
      @for(var key : missed.counts())
        <tr>
          <td>
            @for(String part : key.values())
              <code>${value(part)}</code>
            @else
              any row
            @endfor
          </td>
          <td class="share">
            <svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
              <rect class="miss" height="1" width="${length(key.misses(), lookup.stats().misses())}"/>
            </svg>
          </td>
          <td class="figure">${number(key.misses())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
