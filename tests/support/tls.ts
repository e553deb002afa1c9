import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

async function call(module, url, path, { name, method, headers, ...options }) {
  const { port } = new URL(url);
  const request = module.request({
    ...options,
    host: '127.0.0.1',
    port,
    path,
    method,
    agent: false,
    headers: { host: `${name}:${port}`, ...headers },
  });
  const [response] = await once(request.end(), 'response');
  const certificate = response.socket.getPeerX509Certificate?.();
  const body = await text(response);
  return { status: response.statusCode, headers: response.headers, body, certificate };
}

/** Calls the test's server on loopback as a device would that knows it as `name`. */
export function callPlainly(url, path, options) {
  return call(http, url, path, options);
}

/** The same over TLS, trusting nobody but `authority`, which is a certificate in any form. */
export function callOverTls(url, path, { authority, name = 'localhost', ...options }) {
  const ca = new X509Certificate(Buffer.from(authority)).toString();
  return call(https, url, path, { ...options, name, ca });
}
