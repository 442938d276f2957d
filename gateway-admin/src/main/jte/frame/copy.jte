@param String text
<div class="copyable">
  <pre>${text}</pre>
  <button type="button" class="small" data-copy aria-live="polite">Copy</button>
</div>
