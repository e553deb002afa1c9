import { createPrivateKey, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect } from 'vitest';
import { DAY_MS } from '../../src/domain/time.ts';
import { readCertificate } from '../../src/server/https/certificate.ts';
import { issueCertificate, openAuthority } from '../../src/server/https/local-authority.ts';
import { sell, test } from '../support/api-test.ts';
import { callOverTls, callPlainly } from '../support/tls.ts';

const name = 'shop.lan';
const folder = mkdtempSync(join(tmpdir(), 'packhouse-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const issuer = await openAuthority(join(folder, 'authority.pem'), new Date());
const files = { certFile: join(folder, 'cert.pem'), keyFile: join(folder, 'key.pem') };

async function writeCertificate(names = [name]) {
  const { cert, key } = await issueCertificate(issuer, names, new Date());
  writeFileSync(files.certFile, cert);
  writeFileSync(files.keyFile, key);
  return new X509Certificate(cert).serialNumber;
}

describe('with --lan', () => {
  async function lanServer(ownServer) {
    const machine = { name: 'Counter', interfaces: {} };
    const server = await ownServer({
      https: { kind: 'lan', names: [name], machine: () => machine },
    });
    const authority = await (await fetch(`${server.url}/api/lan/packhouse.crt`)).arrayBuffer();
    const call = (path, options?) => callOverTls(server.url, path, { authority, name, ...options });
    return { server, machine, authority, call };
  }

  test('a device that trusts the download gets HTTPS and Secure cookies, also after a restart', async ({
    ownServer,
  }) => {
    const { server, authority, call } = await lanServer(ownServer);
    const { port } = new URL(server.url);
    expect(JSON.parse((await call('/api/lan')).body).lan).toMatchObject({
      fingerprint: new X509Certificate(Buffer.from(authority)).fingerprint256,
      addresses: expect.arrayContaining([
        `https://${name}:${port}`,
        `https://counter.local:${port}`,
      ]),
      page: `http://${name}:${port}/devices`,
    });

    // A browser opens connections ahead of need, and one that says nothing must not hold up a stop.
    const silent = connect(Number(port), '127.0.0.1').on('error', () => undefined);
    await once(silent, 'connect');
    await server.restart();
    expect((await call('/api/csrf-refresh')).headers['set-cookie'][0]).toContain('; Secure');
    await expect(call('/api/health', { authority: issuer.root.raw })).rejects.toThrow(
      'certificate',
    );
    expect(await server.faults()).toEqual([]);
  });

  test('plain HTTP gives other devices the set-up page only, and the machine itself everything', async ({
    ownServer,
  }) => {
    const { server } = await lanServer(ownServer);
    const plain = (path, method?) => callPlainly(server.url, path, { name, method });

    for (const path of ['/devices', '/api/lan', '/api/lan/packhouse.crt', '/icons/logo.svg'])
      expect((await plain(path)).status, path).toBe(200);
    for (const path of ['/', '/login?next=1', '/time-logger'])
      expect((await plain(path)).headers.location, path).toBe('/devices');
    for (const [path, method] of [
      ['/api/csrf-refresh'],
      ['/api/login', 'POST'],
      ['/api/setup', 'POST'],
    ])
      expect(await plain(path, method), path).toMatchObject({
        status: 403,
        body: expect.stringContaining(`over HTTPS only, at https://${name}:`),
      });

    // Polling is off in tests, so this order can only have come by a webhook to the local address.
    const seller = await server.seller();
    const product = await seller.addProduct('MUG', 3);
    const storefront = await server.storefront([product]);
    await seller.connect(storefront);
    await expect.poll(() => storefront.webhookUrl).toContain(server.url);
    sell(storefront, product);
    await expect.poll(() => seller.orders()).toHaveLength(1);
  });

  test('the certificate follows the machine, and is replaced long before it ends', async ({
    ownServer,
  }) => {
    const { server, machine, call } = await lanServer(ownServer);
    const served = async () => (await call('/api/health')).certificate;
    const first = await served();
    expect(Date.parse(first.validTo) - Date.parse(first.validFrom)).toBeLessThan(398 * DAY_MS);
    expect(first.keyUsage).toEqual(['1.3.6.1.5.5.7.3.1']);

    machine.name = 'office';
    await expect.poll(async () => (await served()).subjectAltName).toContain('DNS:office.local');

    // A certificate from next month is the proof, and this test's own clock refuses it.
    server.clockOffsetMs = 31 * DAY_MS;
    await expect.poll(() => served().catch(({ code }) => code)).toBe('CERT_NOT_YET_VALID');
    server.clockOffsetMs = 0;
    await expect.poll(() => call('/api/health')).toMatchObject({ status: 200 });
  });

  test("the authority's file is private, lacks the root's key, and is never replaced unasked", async () => {
    const file = join(folder, 'authority.pem');
    const pem = readFileSync(file, 'utf8');
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(pem.match(/BEGIN PRIVATE KEY/g)).toHaveLength(1);
    expect(issuer.root.checkPrivateKey(createPrivateKey(pem))).toBe(false);

    await expect(openAuthority(file, new Date('2200-01-01'))).rejects.toThrow('has expired');
    writeFileSync(file, pem.slice(0, 900));
    await expect(openAuthority(file, new Date())).rejects.toThrow(`${file} is damaged.`);
  });

  test('the authority cannot vouch for a name or an address on the internet', async ({
    ownServer,
  }) => {
    await writeCertificate();
    const server = await ownServer({ https: { kind: 'files', ...files } });
    const call = () => callOverTls(server.url, '/api/health', { authority: issuer.root.raw, name });
    const outcome = () =>
      call().then(
        ({ status }) => status,
        ({ message }) => message,
      );

    for (const foreign of ['bank.example.com', '203.0.113.7']) {
      await writeCertificate([name, '10.1.2.3', '172.31.0.1', '192.168.1.20', 'fd12::1']);
      await expect.poll(outcome).toBe(200);
      await writeCertificate([name, foreign]);
      await expect.poll(outcome).toBe('permitted subtree violation');
    }
  });
});

describe("with a certificate of one's own", () => {
  test('plain HTTP leads to HTTPS, a renewal is taken up, and a broken one is not', async ({
    ownServer,
  }) => {
    await writeCertificate();
    const server = await ownServer({ https: { kind: 'files', ...files } });
    const serial = async () =>
      (await callOverTls(server.url, '/', { authority: issuer.root.raw, name })).certificate
        .serialNumber;
    expect((await callPlainly(server.url, '/orders?q=1', { name })).headers.location).toBe(
      `https://${name}:${new URL(server.url).port}/orders?q=1`,
    );
    expect((await fetch(`${server.url}/api/lan/packhouse.crt`)).status).toBe(404);

    const renewed = await writeCertificate();
    await expect.poll(serial).toBe(renewed);
    writeFileSync(files.certFile, '');
    await expect
      .poll(() => server.logs.find(({ msg }) => msg === 'certificate not renewed')?.reason)
      .toContain('holds no certificate');
    expect(await serial()).toBe(renewed);
  });

  test('a faulty file is named, with what is wrong with it', async () => {
    await writeCertificate();
    const reading =
      (changes, days = 0) =>
      () =>
        readCertificate({ ...files, ...changes }, new Date(Date.now() + days * DAY_MS));
    const keyFile = join(folder, 'other.pem');

    expect(reading({ keyFile })).toThrow(`The key file ${keyFile} does not exist.`);
    expect(reading({ certFile: folder })).toThrow(`The certificate file ${folder} is a folder.`);
    expect(reading({ certFile: files.keyFile })).toThrow('holds no certificate');
    expect(reading({ keyFile: files.certFile })).toThrow('holds no private key');
    expect(reading({}, 100)).toThrow(/expired on \w+ +\d+/);
    expect(reading({}, -5)).toThrow('is not valid until');

    const { key } = await issueCertificate(issuer, [name], new Date());
    writeFileSync(keyFile, key);
    expect(reading({ keyFile })).toThrow('is not that of the first certificate');
    const locked = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'secret' };
    writeFileSync(keyFile, createPrivateKey(key).export(locked));
    expect(reading({ keyFile })).toThrow('has a passphrase');
  });
});

test("behind a proxy, cookies are Secure and platforms' sign-ins return to the public address", async ({
  ownServer,
}) => {
  const server = await ownServer({ publicUrl: `https://${name}`, operator: { trustProxy: true } });
  const headers = { 'x-forwarded-proto': 'https' };
  const answer = await callPlainly(server.url, '/api/csrf-refresh', { name, headers });
  expect(answer.headers['set-cookie'][0]).toContain('; Secure');
  const { redirectUrl } = await (await server.seller()).get('/api/channel-types');
  expect(redirectUrl).toBe(`https://${name}/account/channels/signed-in`);
});
