// Draws the charts of the Metrics page, and again when their width or the colour scheme changes.
const holder = document.querySelector("[data-charts]");
const dark = matchMedia("(prefers-color-scheme: dark)");

const about = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });
const formats = {
  rate: about,
  latency: (ms) => (ms < 1000 ? `${about(ms)} ms` : `${about(ms / 1000)} s`),
  failures: (percent) => `${about(percent)}%`,
  scanned: (bytes) => {
    const power = Math.min(6, Math.max(0, Math.floor(Math.log10(bytes) / 3)));
    return `${about(bytes / 1000 ** power)} ${["B", "KB", "MB", "GB", "TB", "PB", "EB"][power]}`;
  },
};

// One for each kind of failure, which is the most lines that a chart has.
const palette = () =>
  dark.matches
    ? ["#62bde0", "#5cc891", "#e3b55f", "#ee9078", "#c9a0e8", "#9caab7"]
    : ["#0b6a8f", "#2a9468", "#c98a12", "#c4492b", "#8250b5", "#566371"];

function draw(element, times, lines) {
  const name = element.dataset.chart;
  const format = formats[name];
  const colour = (property) => getComputedStyle(element).getPropertyValue(property);
  const axis = { stroke: colour("--quiet"), font: "12px system-ui, sans-serif", ticks: { show: false } };
  const bars = name === "rate" || name === "scanned";
  const options = {
    width: element.clientWidth,
    height: 190,
    padding: [12, 16, 0, 0],
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    cursor: { y: false, sync: { key: "metrics" }, drag: { x: false } },
    legend: { markers: { width: 0, fill: (plot, index) => palette()[index - 1] } },
    scales: {
      x: { range: (plot, first, last) => [first - (times[1] - times[0]) / 2, last + (times[1] - times[0]) / 2] },
      y: { range: (plot, least, most) => [0, most * 1.08 || 1] },
    },
    axes: [
      { ...axis, size: 32, gap: 12, space: 70, grid: { show: false }, values: (plot, ticks, index, space, step) => ticks.map((tick) => moment(tick, step)) },
      { ...axis, size: 62, grid: { stroke: colour("--line"), width: 1 }, values: (plot, ticks) => ticks.map(format) },
    ],
    series: [
      { value: (plot, seconds) => (seconds == null ? "" : `${moment(seconds, 86400)}, ${moment(seconds, 60)}`) },
      ...lines.map(({ label }, index) => ({
        label,
        stroke: palette()[index],
        value: (plot, value) => (value == null ? "" : format(value)),
        ...(bars
          ? { paths: uPlot.paths.bars({ size: [0.72, 40] }), fill: palette()[index], width: 0, points: { show: false } }
          : { width: 1.75, points: { show: true, size: 4, width: 0, fill: palette()[index] } }),
      })),
    ],
  };
  return new uPlot(options, [times, ...lines.map(({ values }) => values)], element);
}

function moment(seconds, step) {
  const day = step >= 28 * 86400 ? { month: "short", year: "numeric" } : { month: "short", day: "numeric" };
  const parts = step >= 86400 ? day : { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  return new Date(seconds * 1000).toLocaleString("en", { ...parts, timeZone: "UTC" });
}

if (holder) {
  const data = JSON.parse(holder.dataset.charts);
  for (const element of holder.querySelectorAll("[data-chart]")) {
    const lines = data[element.dataset.chart];
    if (!lines?.some(({ values }) => values.some(Boolean))) {
      element.replaceChildren("None in this range.");
      continue;
    }
    let plot = draw(element, data.times, lines);
    const redraw = () => {
      plot.destroy();
      plot = draw(element, data.times, lines);
    };
    dark.addEventListener("change", redraw);
    new ResizeObserver(() => plot.width !== element.clientWidth && redraw()).observe(element);
  }
}
