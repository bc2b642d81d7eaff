@import io.keyhit.cli.report.Picture
@import io.keyhit.cli.report.Report
@import static io.keyhit.cli.report.Formats.*
@import static io.keyhit.error.Wording.*
@param Report report
!{var stats = report.stats();}
<!DOCTYPE html>
<html lang="en" data-keyhit-report>
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Keyhit report: ${report.title()}</title>
  @template.style()
</head>
<body>
<header>
  <p class="kind">Keyhit report</p>
  <h1>${report.title()}</h1>
  @if(report.error() == null)
    <p class="status done">Finished</p>
  @else
    <p class="status failed">Failed</p>
  @endif
</header>
<main>
  @if(report.error() != null)
    <p class="note error" role="alert">${report.error()}</p>
  @endif
  <dl class="totals">
    <div><dt>Rows read</dt><dd>${number(stats.rowsRead())}</dd></div>
    <div><dt>Written</dt><dd>${number(stats.rowsWritten())}</dd></div>
    <div><dt>Rejected</dt><dd>${number(stats.rowsRejected())}</dd></div>
    <div><dt>Dropped</dt><dd>${number(stats.rowsDropped())}</dd></div>
    <div><dt>Time</dt><dd>${time(stats.seconds())}</dd></div>
  </dl>
  @if(!stats.skipped().isEmpty())
    <p class="quiet">Skipped ${String.join(", ", stats.skipped())}.</p>
  @endif
  @if(!report.warnings().isEmpty())
    <section id="warnings">
      <h2>Warnings</h2>
      @for(String warning : report.warnings())
        <p class="note">${warning}</p>
      @endfor
    </section>
  @endif
  @if(report.flow() != null)
    <section id="flow">
      <h2>Flow</h2>
      @template.flow(new Picture(report.flow(), stats))
    </section>
  @endif
  @if(!report.lookups().isEmpty())
    <section id="lookups">
      <h2>Time and memory by lookup</h2>
      @template.lookups(report)
    </section>
  @endif
  @if(!report.missing().isEmpty())
    <section id="missed">
      <h2>Commonest missed keys</h2>
      <div class="cards">
        @for(var lookup : report.missing())
          @template.missed(lookup)
        @endfor
      </div>
    </section>
  @endif
</main>
</body>
</html>
