const LISTEN_MS = 3000;

/** Swagger UI shows an answer once it is complete, so a stream is cut short after its first events. */
async function fetchOrListen(url, request) {
  const response = await fetch(url, request);
  if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  setTimeout(() => reader.cancel(), LISTEN_MS);
  let heard = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) heard += part.value;
  return new Response(`${heard}: This page listens for ${LISTEN_MS / 1000} seconds at most.\n`, response);
}

SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  tryItOutEnabled: true,
  validatorUrl: null,
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchOrListen }),
});
