// Draws the jobs of `image_job`, with the Plotly that Streamlit loaded for the page's own charts.

async function loadedPlotly() {
  for (let tries = 0; !window.Plotly; tries++) {
    if (tries > 300) throw new Error("No figure is on this page.");
    await new Promise(resolve => setTimeout(resolve, 100));
  }
  return window.Plotly;
}

async function drawSvg(job) {
  const { width, height } = job.figure.layout;
  const options = { format: "svg", width, height, imageDataOnly: true };
  const text = await (await loadedPlotly()).toImage(structuredClone(job.figure), options);
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("preserveAspectRatio", "none"); // rounding would leave a bare edge
  svg.setAttribute("width", `${job.millimetres[0]}mm`);
  svg.setAttribute("height", `${job.millimetres[1]}mm`);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

async function drawPng(job) {
  const image = new Image();
  image.src = await dataUrl(await drawSvg(job));
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = job.pixels;
  canvas.getContext("2d").drawImage(image, 0, 0, ...job.pixels);
  const png = await new Promise(resolve => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("Choose a smaller size or resolution.");
  return withResolution(png, job.dpi);
}

// A canvas cannot state a resolution. A PNG holds it in a pHYs chunk, put here after the header.
function withResolution(png, dpi) {
  const headerEnd = 33, perMetre = Math.round(dpi / 0.0254);
  const chunk = new Uint8Array(21), fields = new DataView(chunk.buffer);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  fields.setUint32(8, perMetre);
  fields.setUint32(12, perMetre);
  chunk[16] = 1; // the unit is the metre
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  return new Blob([png.slice(0, headerEnd), chunk, png.slice(headerEnd)], { type: "image/png" });
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function saveFile(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
