import type { AddressInfo } from 'node:net';
import { locateDatabase } from './db/database.ts';
import { lockFolder } from './db/folder-lock.ts';
import { FEATURES } from './features/routes.ts';
import { demoOnDemand } from './features/setup/demo.ts';
import { FirstRun } from './features/setup/first-run.ts';
import { setupRoutes } from './features/setup/routes.ts';
import { createHttp } from './http/server.ts';
import { BUILT_WEB_DIR, serveWebApp } from './http/web-app.ts';
import { prepareHttps, type Https, type HttpsOptions } from './https/https.ts';
import { lanRoutes } from './https/routes.ts';
import { handleJob } from './jobs/handlers.ts';
import { JobRunner } from './jobs/runner.ts';
import { startChores } from './jobs/schedule.ts';
import { joinServers } from './peers/join.ts';
import { openServices, type ServiceOptions, type Services } from './services.ts';
import { servedVersion } from './version.ts';

export interface ServerOptions extends ServiceOptions {
  host: string;
  port: number;
  https?: HttpsOptions;
  demo?: boolean;
  webDir?: string;
}

export interface RunningServer {
  /** Where this machine reaches it. That is over plain HTTP, also when others get HTTPS. */
  url: string;
  https?: Https;
  services: Services;
  /** What the first-run page asks of visitors from elsewhere. Null once an account exists. */
  setupCode: string | null;
  stop: () => Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const webDir = options.webDir ?? BUILT_WEB_DIR;
  // What has been started so far, to be ended in the reverse order.
  const stops: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const next of stops.splice(0).reverse()) await next();
  }

  try {
    if (locateDatabase(options.dataDir, options.databaseUrl).kind === 'sqlite')
      stops.push(lockFolder(options.dataDir));
    const services = await openServices({ ...options, appVersion: servedVersion(webDir) });
    stops.push(services.close);
    await joinServers(services);

    const demo = demoOnDemand(services);
    const firstRun = new FirstRun(services, demo, options.demo ?? false);
    stops.push(demo.close);

    const https = options.https && (await prepareHttps(services, options.host, options.https));
    const http = await createHttp(services, https);
    for (const addRoutes of FEATURES) addRoutes(http, services);
    setupRoutes(http, services, firstRun);
    lanRoutes(http, https);
    await serveWebApp(http, webDir);
    // Jobs and chores stop after the last request, which may be waiting for one.
    const background: (() => Promise<void>)[] = [];
    stops.push(
      () => Promise.all(background.map((stopOne) => stopOne())),
      () => http.close(),
    );
    await http.listen({ host: options.host, port: options.port });
    const url = urlOf(http.server.address() as AddressInfo);
    services.addresses.local = url;

    const runner = new JobRunner(services, handleJob);
    await runner.start();
    background.push(() => runner.stop(), startChores(services));
    await services.heavyReads.prepare();

    if (options.demo) await demo.open();
    return { url, https, services, setupCode: await firstRun.issueCode(), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}
