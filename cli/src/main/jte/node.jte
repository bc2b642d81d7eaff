@import io.keyhit.cli.report.Picture
@import io.keyhit.run.Flow
@import static io.keyhit.error.Wording.*
@param Flow.Node node
@param Picture picture
<div class="box ${node.kind()}">
  <p class="kind">${node.kind()}</p>
  <p class="name">${node.text()}</p>
  @if(node.kind().equals("source"))
    <p class="quiet">${count(picture.stats().rowsRead(), "row")}</p>
  @elseif(node.kind().equals("target"))
    <p class="quiet">${count(picture.flow().counted() ? node.rowsOut() : picture.stats().rowsWritten(), "row")}</p>
  @elseif(node.kind().equals("lookup"))
    @for(var lookup : node.lookups())
      @if(node.text().equalsIgnoreCase(lookup.stats().name()))
        <p class="quiet">on <code>${lookup.match()}</code></p>
      @endif
    @endfor
  @endif
</div>
