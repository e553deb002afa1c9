import { randomUUID } from 'node:crypto';
import { constants as zlib } from 'node:zlib';
import compress from '@fastify/compress';
import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import multipart from '@fastify/multipart';
import rateLimit from '@fastify/rate-limit';
import Fastify, { LogController, type FastifyBaseLogger } from 'fastify';
import { serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { z } from 'zod';

import { Refusal } from '../../domain/refusal.ts';
import { parseInput } from '../../domain/wire/scalars.ts';
import type { Https } from '../https/https.ts';
import type { Services } from '../services.ts';
import { enforceAccess } from './access.ts';
import { drainOnClose } from './drain.ts';
import { answerError } from './errors.ts';
import { limitJsonBodies, MAX_BODY_BYTES, RATE_LIMIT } from './limits.ts';
import { describeRoutes } from './openapi.ts';
import type { Http } from './routes.ts';
import { shareRateLimits } from './shared-rate-limits.ts';

/** A server with everything that routes share, and no feature's routes yet. */
export async function createHttp(services: Services, https?: Https): Promise<Http> {
  const loggerInstance: FastifyBaseLogger = services.log;
  const http = Fastify({
    loggerInstance,
    genReqId: () => randomUUID().slice(0, 8),
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: MAX_BODY_BYTES,
    // A listing's id can be a whole description of a variation.
    routerOptions: { maxParamLength: 4000 },
    trustProxy: services.operator.trustProxy ? (_address, hop) => hop === 0 : false,
    // Only once the requests under way have had their time, which a late one on an open connection shares.
    forceCloseConnections: true,
    return503OnClosing: false,
    frameworkErrors: answerError,
  }).withTypeProvider<ZodTypeProvider>();

  limitJsonBodies(http);
  validateWithZod(http);
  dropAbandonedRequests(http);
  drainOnClose(http, services);
  await addProtections(http);
  await shareRateLimits(http, services);
  await http.register(cookie);
  await http.register(multipart);
  await http.register(compress, {
    encodings: ['gzip'],
    zlibOptions: { level: zlib.Z_BEST_SPEED },
    globalDecompression: false,
  });

  stampAndLog(http, services);
  https?.attach(http);
  enforceAccess(http, services);
  http.setErrorHandler(answerError);
  http.setNotFoundHandler((request) => {
    throw new Refusal('not_found', `There is no route ${request.method} ${request.url}.`);
  });
  await describeRoutes(http);
  return http;
}

function validateWithZod(http: Http): void {
  http.setSerializerCompiler(serializerCompiler);
  http.setValidatorCompiler<z.ZodType>(({ schema, httpPart }) => (input) => {
    try {
      const given: unknown = httpPart === 'querystring' ? withoutBlanks(input as object) : input;
      return { value: parseInput(schema, given ?? {}, httpPart) };
    } catch (error) {
      if (error instanceof Refusal) return { error };
      throw error;
    }
  });
}

/** A script asks for a first page with `?cursor=`, and leaves unused filters blank. */
function withoutBlanks(query: object): object {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
}

/** Limits are kept by address, and a caller that hung up before its request was read has none. */
function dropAbandonedRequests(http: Http): void {
  http.addHook('onRequest', ({ socket }, reply, done) => {
    // Once it has been read, Node remembers the address after the connection has gone.
    if (socket.remoteAddress === undefined) {
      reply.hijack();
      socket.destroy();
    }
    done();
  });
}

async function addProtections(http: Http): Promise<void> {
  await http.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // These three misfire on plain HTTP in a LAN, and HSTS is for whoever holds the certificate to set.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
  await http.register(rateLimit, RATE_LIMIT);
}

function stampAndLog(http: Http, { appVersion, clock }: Services): void {
  http.addHook('onRequest', (request, reply, done) => {
    // Pages compare x-session-expires with the date, so both come from one clock.
    reply.header('x-app-version', appVersion).header('date', clock().toUTCString());
    reply.header('x-request-id', request.id);
    if (request.url.startsWith('/api/')) reply.header('cache-control', 'no-store');
    done();
  });

  http.addHook('onResponse', (request, reply, done) => {
    // The route's pattern is logged instead of the address, which may hold a token or a buyer's name.
    const { url: route, config } = request.routeOptions;
    const routine =
      (config.automatic === true || request.method === 'GET') && reply.statusCode < 400;
    const fields = {
      method: request.method,
      route,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
    };
    request.log[routine ? 'debug' : 'info'](fields, 'request');
    done();
  });
}
