@import dev.sluice.admin.console.Frame
@import java.util.Map
@param Frame frame
@param Map<String, String> view
<%-- Without the tool's schema there is no form to put the arguments back into. --%>
@template.frame.layout(frame = frame, title = "The call did not run", content = @`
  <section class="card">
    <h2>What you typed</h2>
    @for(String field : view.keySet())
      @if(field.startsWith("arg") && !view.get(field).isEmpty())
        @template.frame.textarea(frame = frame, name = field, label = field.replaceFirst("^arg:", ""), value = view.get(field), code = true)
      @endif
    @endfor
    <p><a href="${frame.here().toString()}">Back to the playground</a></p>
  </section>
`)
