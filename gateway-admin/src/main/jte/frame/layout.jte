@import dev.sluice.admin.console.Assets
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Navigation
@import gg.jte.Content
@import java.util.List
@param Frame frame
@param String title
@param Content content
@param String lead = ""
@param Content above = null
@param Content actions = null
@param List<String> assets = java.util.List.of()
<%-- A whole page. `above` holds a way back, `actions` stand beside the title, and `assets` names further .css and .js files. --%>
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyCacheSize":0,"attributesToSettle":[]}'>
  <title>${title} · Sluice</title>
  <link rel="icon" href="${Assets.url("icon.svg")}">
  <link rel="stylesheet" href="${Assets.url("frame.css")}">
  <link rel="stylesheet" href="${Assets.url("components.css")}">
  <link rel="stylesheet" href="${Assets.url("forms.css")}">
  <script defer src="${Assets.url("htmx.js")}"></script>
  <script defer src="${Assets.url("console.js")}"></script>
  @for(String asset : assets)
    @if(asset.endsWith(".css"))
      <link rel="stylesheet" href="${Assets.url(asset)}">
    @else
      <script defer src="${Assets.url(asset)}"></script>
    @endif
  @endfor
</head>
<body>
  <a class="skip" href="#main">Skip to the content</a>
  <header class="side">
    <a class="brand" href="/">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 3v18M20 3v18M4 7h16M8 13q2-2 4 0t4 0M8 18q2-2 4 0t4 0"/></svg>
      Sluice
    </a>
    <nav aria-label="Sections">
      @for(Navigation.Item item : frame.navigation())
        <a href="${item.path()}" aria-current="${item.isCurrent() ? "page" : null}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="${item.icon()}"/></svg>${item.label()}</a>
      @endfor
    </nav>
    <form class="account" method="post" action="/signout">
      <input type="hidden" name="csrf" value="${frame.csrf()}">
      <span title="${frame.user().name()}">${frame.user().name()}</span>
      <button class="link">Sign out</button>
    </form>
  </header>
  <main id="main">
    @if(above != null)
      <p class="above">${above}</p>
    @endif
    <div class="heading">
      <div>
        <h1>${title}</h1>
        @if(!lead.isEmpty())
          <p class="quiet">${lead}</p>
        @endif
      </div>
      @if(actions != null)
        <div class="actions">${actions}</div>
      @endif
    </div>
    @if(!frame.flash().isEmpty())
      <p class="notice good" role="status">${frame.flash()}</p>
    @endif
    @if(!frame.complaint().isEmpty())
      <p class="notice bad" role="alert">${frame.complaint()}</p>
    @endif
    ${content}
  </main>
</body>
</html>
