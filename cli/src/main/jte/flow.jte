@import io.keyhit.cli.report.Picture
@import static io.keyhit.error.Wording.*
@param Picture picture
!{var line = picture.line(); var fans = !picture.fan().isEmpty();}
<div class="flow">
  @for(int i = 0; i < line.size(); i++)
    !{var node = line.get(i); var last = i == line.size() - 1;}
    <div class="row">
      <div class="feeds">
        @for(var lookup : node.lookups())
          <div class="feed">@template.reference(lookup, node.kind().equals("lookup") && node.text().equalsIgnoreCase(lookup.stats().name()))</div>
        @endfor
      </div>
      @template.node(node, picture)
      <div class="exits ${!picture.rejectsBy(i) ? "" : i > 0 && picture.rejectsBy(i - 1) ? "rail" : "rail starts"}">
        @template.exits(node)
      </div>
    </div>
    @if(!last || fans)
      <div class="row link">
        <div></div>
        @template.arrow(picture, node.rowsOut())
        <div class="exits ${picture.rejectsBy(i) ? "rail" : ""}"></div>
      </div>
    @endif
  @endfor
  @if(fans)
    <div class="row">
      <div></div>
      <div class="box"><p class="kind">route</p><p class="name">${count(picture.fan().size(), "target")}</p></div>
      <div class="exits ${picture.rejectsBy(line.size() - 1) ? "rail" : ""}">
        @if(picture.unclaimed() > 0)
          <p class="exit dropped"><span>${number(picture.unclaimed())} dropped</span></p>
        @endif
      </div>
    </div>
  @endif
  @if(fans || picture.flow().rejects() != null)
    <div class="row link">
      <div></div>
      <div class="${fans ? "stem" : ""}"></div>
      <div class="ending ${picture.rejectsBy(line.size() - 1) ? "rail" : ""}">
        @if(picture.flow().rejects() != null)
          <div class="box rejects">
            <p class="kind">rejects</p>
            <p class="name">${picture.flow().rejects()}</p>
            <p class="quiet">${count(picture.stats().rowsRejected(), "row")}</p>
          </div>
        @endif
      </div>
    </div>
  @endif
  @if(fans)
    <div class="fan">
      @for(var branch : picture.fan())
        <div class="branch">
          <p class="condition"><code>${branch.condition().isEmpty() ? "every row" : branch.condition()}</code></p>
          !{long rows = branch.rowsIn();}
          @for(var node : branch.nodes())
            @template.arrow(picture, rows)
            @template.node(node, picture)
            @for(var lookup : node.lookups())
              @template.reference(lookup, false)
            @endfor
            @template.exits(node)
            !{rows = node.rowsOut();}
          @endfor
        </div>
      @endfor
    </div>
  @endif
  @if(!picture.aside().isEmpty())
    <h3>Called by other lookups or by a target's condition</h3>
    <div class="cards">
      @for(var lookup : picture.aside())
        @template.reference(lookup, false)
      @endfor
    </div>
  @endif
  @if(!picture.flow().counted())
    <p class="quiet">The rows never left their database, so only the totals are known.</p>
  @endif
</div>
