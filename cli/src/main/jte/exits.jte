@import io.keyhit.run.Flow
@import static io.keyhit.error.Wording.*
@param Flow.Node node
@if(node.rejected() > 0)
  <p class="exit rejected"><span>${number(node.rejected())} rejected</span></p>
@endif
@if(node.dropped() > 0)
  <p class="exit dropped"><span>${number(node.dropped())} dropped</span></p>
@endif
