import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ABOUT } from '../../../domain/about.ts';
import { channel } from '../../../domain/wire/channel.ts';
import { visibleConfig as configSchema } from '../../../domain/wire/config.ts';
import { idParams, parseInput, requiredText } from '../../../domain/wire/scalars.ts';
import { read, write, type WriteContext } from '../../context.ts';
import { actorOf, type Access } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { connectedChannels, showChannel } from '../channels/queries.ts';
import { resetSetting, saveSettings } from './commands.ts';
import { constantBatch, saveConstants } from './constants.ts';
import { loadLogo, storeLogo } from './logo.ts';
import { readSettings } from './multipart.ts';
import { configsFor, shippingMethodsInUse } from './queries.ts';
import { requireUnchanged } from './stale.ts';

/** Which of them a setting needs is in `domain/accounts/config.ts`. */
const EDITORS: Access = {
  anyOf: [
    'OrderConfig',
    'ProductConfig',
    'CalculatorConfig',
    'ShippingConfig',
    'ProductCreate',
    'ListingCreate',
  ],
};

const configs = configSchema.loose().describe('Each constant also stands under its own VAR_ name');
const guardedBatch = z.looseObject({ before: z.record(z.string(), z.unknown()).default({}) });
const aboutFields = {
  name: z.string(),
  version: z.string(),
  address: z.string(),
  copyright: z.string(),
  mail_domain: z.string(),
};

export const settingRoutes: Routes = (http, services) => {
  const about = (): Record<keyof typeof aboutFields, string> => ({
    ...ABOUT,
    version: services.appVersion,
    address: services.addresses.public ?? services.addresses.local ?? '',
    mail_domain: services.operator.mail?.from.split('@')[1] ?? '',
  });

  function change(
    request: FastifyRequest,
    command: (ctx: WriteContext) => Promise<void>,
  ): ReturnType<typeof configsFor> {
    return write(services, actorOf(request), async (ctx) => {
      await command(ctx);
      return configsFor(ctx);
    });
  }

  http.get(
    '/api/configurations/packhouse',
    {
      config: { access: 'public' },
      schema: { summary: 'About this product', response: answers(aboutFields) },
    },
    () => ok(about()),
  );

  http.get(
    '/api/configurations',
    {
      config: { access: 'member' },
      schema: { summary: 'The settings that you may see', response: answers({ configs }) },
    },
    async (request) => ok({ configs: await read(services, actorOf(request), configsFor) }),
  );

  http.get(
    '/api/configurations/basic',
    {
      config: { access: 'member' },
      schema: {
        summary: 'The settings, the channels and the product block',
        response: answers({
          configs,
          channels: z.array(channel),
          packhouse: z.object(aboutFields),
        }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({
          configs: await configsFor(ctx),
          channels: (await connectedChannels(ctx)).map(showChannel),
          packhouse: about(),
        }),
      ),
  );

  http.post(
    '/api/configurations',
    {
      config: { access: EDITORS },
      schema: {
        summary: 'Change one setting',
        body: z.strictObject({
          name: requiredText(100),
          payload: z.unknown().refine((value) => value !== undefined, 'This field is required.'),
        }),
        response: answers({ configs, config: z.unknown() }),
      },
    },
    async (request) => {
      const { name, payload } = request.body;
      const saved = await change(request, (ctx) => saveSettings(ctx, { [name]: payload }));
      return ok({ configs: saved, config: saved[name] });
    },
  );

  http.post(
    '/api/configurations/batch',
    {
      config: { access: EDITORS },
      schema: {
        summary:
          'Change several settings, given by name. `before` may hold them as last read, to refuse a stale save. As multipart, values are JSON and the file is packing_logo',
        body: z.record(requiredText(100), z.unknown()),
        response: answers({ configs }),
      },
    },
    async (request) => {
      const { settings, logo } = request.isMultipart()
        ? await readSettings(request)
        : { settings: request.body };
      const { before, ...changes } = parseInput(guardedBatch, settings);
      const save = async (ctx: WriteContext): Promise<void> => {
        const current = await configsFor(ctx);
        for (const [name, wanted] of Object.entries(changes))
          requireUnchanged(current[name], before[name], wanted);
        await saveSettings(ctx, {
          ...changes,
          ...(logo && { packing_logo: await storeLogo(ctx, logo) }),
        });
      };
      return ok({ configs: await change(request, save) });
    },
  );

  http.delete(
    '/api/configurations/:name',
    {
      config: { access: EDITORS },
      schema: {
        summary: 'Put a setting back to its default, or delete a constant',
        params: z.object({ name: requiredText(100) }),
        response: answers({ configs }),
      },
    },
    async (request) =>
      ok({ configs: await change(request, (ctx) => resetSetting(ctx, request.params.name)) }),
  );

  http.post(
    '/api/constants/batch',
    {
      config: { access: 'CalculatorConfig' },
      schema: {
        summary: 'Set and delete constants',
        body: constantBatch,
        response: answers({ configs, delete: z.array(z.string()) }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const deleted = await saveConstants(ctx, request.body);
        return ok(
          { configs: await configsFor(ctx), delete: deleted },
          'Successfully updated the constant values.',
        );
      }),
  );

  http.get(
    '/api/logos/:id',
    {
      config: { access: 'member' },
      schema: { summary: "The account's logo, as an image", params: idParams },
    },
    async (request, reply) => {
      const logo = await read(services, actorOf(request), (ctx) =>
        loadLogo(ctx, request.params.id),
      );
      return reply.type(logo.type).send(logo.content);
    },
  );

  http.get(
    '/api/sample-data/shipping-methods',
    {
      config: { access: 'OrderConfig' },
      schema: {
        summary: "The shipping methods on the account's orders, commonest first",
        response: answers({ data: z.array(z.string()) }),
      },
    },
    async (request) => ok({ data: await read(services, actorOf(request), shippingMethodsInUse) }),
  );
};
