@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.PageRequest
@param Frame frame
@param PageRequest.Failure view
@template.frame.layout(frame = frame, title = view.status() == 404 ? "Not found" : view.status() == 403 ? "Not allowed" : "That did not work", content = @`
  <div class="empty" role="alert">
    <p>${view.message()}</p>
    <a class="button" href="/">Go to Home</a>
  </div>
`)
