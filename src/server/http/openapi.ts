import swagger from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { APP_VERSION } from '../version.ts';
import { SESSION_COOKIE } from './cookies.ts';
import type { Http } from './routes.ts';

const REFUSAL = {
  description: 'A refusal. With 422, `errors` holds the messages for each faulty field.',
  type: 'object',
  required: ['success', 'code', 'message'],
  properties: {
    success: { type: 'boolean', enum: [false] },
    code: { type: 'string' },
    message: { type: 'string' },
    errors: { type: 'object', additionalProperties: { type: 'array', items: { type: 'string' } } },
  },
};

/** Describes every route that is registered after this, from the schemas that validate it. */
export async function describeRoutes(http: Http): Promise<void> {
  await http.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Packhouse', version: APP_VERSION },
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
        },
      },
    },
    transform(input) {
      const { schema, url } = jsonSchemaTransform(input);
      const access = input.route.config?.access;
      const schemes = input.route.config?.cookieOnly ? ['session'] : ['session', 'token'];
      const described = {
        ...schema,
        response: { ...(schema.response as object | undefined), '4xx': REFUSAL },
        security: access === 'public' ? [] : schemes.map((scheme) => ({ [scheme]: [] })),
        'x-access': access,
      };
      return { url, schema: described };
    },
  });

  http.get(
    '/api/openapi.json',
    { config: { access: 'public' }, schema: { summary: 'This description' } },
    () => http.swagger(),
  );
}
