import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * Stands between a browser and the test's server, as the network does. `intercept` sees each call
 * and may `forward` it, `answer` it itself, `cut` the connection, or do nothing and leave it hanging.
 */
export class FaultProxy {
  /** Finished calls, such as `POST /api/sync/push 200`. */
  log = [];
  openStreams = 0;
  intercept;
  #down = false;
  #server;
  #target;

  static async start(target) {
    const proxy = new FaultProxy();
    proxy.#target = target;
    proxy.#server = createServer((incoming, outgoing) =>
      proxy.#handle(incoming, outgoing).catch(() => outgoing.destroy()),
    );
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** While down every connection is cut, and the browser still believes that it is online. */
  set down(down) {
    this.#down = down;
    if (down) this.#server.closeAllConnections();
  }

  /** Hands the next calls to a path to these handlers, one each. Later calls pass. */
  onNext(path, ...handlers) {
    this.intercept = (call) =>
      call.path === path && handlers.length > 0 ? handlers.shift()(call) : call.forward();
  }

  count(line) {
    return this.log.filter((entry) => entry === line).length;
  }

  async stop() {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }

  async #handle(incoming, outgoing) {
    const body = await buffer(incoming);
    const { method, url: path, headers } = incoming;
    const toServer = async () =>
      (
        await once(
          request(this.#target + path, { method, headers, agent: false }).end(body),
          'response',
        )
      )[0];
    const reply = (status, replyHeaders) => {
      this.log.push(`${method} ${path} ${status}`);
      return outgoing.writeHead(status, replyHeaders);
    };

    const call = {
      path,
      body,
      cut: () => outgoing.destroy(),
      answer: (status, text = '') => reply(status, { 'content-type': 'text/html' }).end(text),
      /** Lets the server act on the call, and keeps its answer from the browser. */
      deliverOnly: async () => buffer(await toServer()),
      forward: async () => {
        const response = await toServer();
        if (path === '/api/sse-messenger' && !outgoing.destroyed) {
          this.openStreams += 1;
          outgoing.on('close', () => (this.openStreams -= 1));
        }
        outgoing.on('close', () => response.destroy());
        response.on('error', call.cut).pipe(reply(response.statusCode, response.headers));
      },
    };
    if (this.#down) call.cut();
    else await (this.intercept ? this.intercept(call) : call.forward());
  }
}
