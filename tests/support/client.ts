/** A script's view of the API: a cookie jar and the CSRF header, over real HTTP. */
export class Client {
  cookies = new Map();
  csrfToken = '';
  identity;
  url;

  constructor(url) {
    this.url = url;
  }

  fetch = async (path, init = {}) => {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
    // No kept-alive connections: one left over from before a server's restart would fail the next call.
    const response = await fetch(this.url + path, {
      ...init,
      headers: { cookie, connection: 'close', ...init.headers },
    });
    for (const header of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(header);
      this.cookies.set(name, value);
    }
    return response;
  };

  /** Gives `{status, body, headers}` whatever the answer. */
  async send(method, path, body?, headers = {}) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await this.fetch(path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        'x-csrf-token': this.csrfToken,
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    this.csrfToken = response.headers.get('x-csrf-token') ?? this.csrfToken;
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  /** Gives the body, and throws unless the call succeeded. */
  async ok(method, path, body?) {
    const answer = await this.send(method, path, body);
    if (answer.status === 200) return answer.body;
    throw new Error(`${method} ${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
  }

  get = (path) => this.ok('GET', path);
  post = (path, body?) => this.ok('POST', path, body);
  put = (path, body?) => this.ok('PUT', path, body);

  async logIn({ username, password }, extra = {}) {
    await this.get('/api/csrf-refresh');
    this.identity = await this.post('/api/login', { username, password, ...extra });
    return this;
  }

  get owner() {
    return { accountId: this.identity.account.uuid, userId: this.identity.user.uuid };
  }
}
