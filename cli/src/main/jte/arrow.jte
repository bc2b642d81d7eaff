@import io.keyhit.cli.report.Picture
@import static io.keyhit.error.Wording.*
@param Picture picture
@param long rows
<div class="arrow">
  <svg viewBox="-20 0 40 36" width="40" height="36" aria-hidden="true"><path d="${picture.arrow(rows)}"/></svg>
  <span>${picture.flow().counted() ? number(rows) : ""}</span>
</div>
