import type { Socket } from 'node:net';
import { createServer, type Server as TlsServer } from 'node:tls';
import type { Http } from '../http/routes.ts';
import type { Certificate } from './certificate.ts';

/** The first byte of a TLS handshake. No HTTP method begins with it. */
const TLS_HANDSHAKE = 0x16;
const GREETING_TIMEOUT_MS = 10_000;

/**
 * Has a server's one port speak HTTPS as well as HTTP, so that an address typed without "https://"
 * still gets an answer. Both kinds of connection end up with the same HTTP server, and its limits.
 */
export function speakTlsToo(http: Http, certificate: Certificate): TlsServer {
  const { server } = http;
  const httpListeners = server.listeners('connection') as ((socket: Socket) => void)[];
  /** The connections that the HTTP server does not know of yet, and so would not close. */
  const arriving = new Map<string, Socket>();

  function speakHttp(socket: Socket): void {
    arriving.delete(peerOf(socket));
    for (const listener of httpListeners) listener.call(server, socket);
    socket.resume();
  }

  const tls = createServer(
    { ...certificate, ALPNProtocols: ['http/1.1'], handshakeTimeout: GREETING_TIMEOUT_MS },
    speakHttp,
  ).on('tlsClientError', (_error, socket) => socket.destroy());

  function speakTls(socket: Socket): void {
    // A device that does not trust us hangs up in mid-handshake.
    socket.allowHalfOpen = false;
    tls.emit('connection', socket);
  }

  server.removeAllListeners('connection').on('connection', (socket) => {
    const peer = peerOf(socket);
    const drop = (): void => void socket.destroy();
    arriving.set(peer, socket);
    socket.setTimeout(GREETING_TIMEOUT_MS).on('timeout', drop).on('end', drop).on('error', drop);
    socket.once('close', () => arriving.delete(peer));
    socket.once('data', (greeting: Buffer) => {
      socket.setTimeout(0).off('timeout', drop).off('end', drop);
      socket.pause().unshift(greeting);
      (greeting[0] === TLS_HANDSHAKE ? speakTls : speakHttp)(socket);
    });
  });

  http.addHook('preClose', (done) => {
    for (const socket of arriving.values()) socket.destroy();
    done();
  });
  return tls;
}

/** The same for a TLS socket and the one under it. */
function peerOf({ remoteAddress, remotePort }: Socket): string {
  return [remoteAddress, remotePort].join();
}
