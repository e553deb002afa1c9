import { z } from 'zod';
import { device, profileChanges, user } from '../../../domain/wire/auth.ts';
import { idText } from '../../../domain/wire/scalars.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { signOutDevice, updateProfile } from './commands.ts';
import { OWN_USER, ownUser, userParams } from './own-user.ts';
import { signedInDevices } from './queries.ts';

export const profileRoutes: Routes = (http, services) => {
  http.put(
    '/api/user/:id',
    {
      config: OWN_USER,
      schema: {
        summary: 'Change your profile. A new password ends your other sign-ins',
        params: userParams,
        body: profileChanges,
        response: answers({ user }),
      },
    },
    async (request) => {
      const caller = ownUser(request);
      await updateProfile(services, caller, request.body);
      // The answer's schema leaves the passwords out.
      return ok({ user: { ...caller.user, ...request.body } });
    },
  );

  http.get(
    '/api/user/:id/devices',
    {
      config: OWN_USER,
      schema: {
        summary: 'Where you are signed in',
        params: userParams,
        response: answers({ devices: z.array(device) }),
      },
    },
    async (request) => ok({ devices: await signedInDevices(services, ownUser(request)) }),
  );

  http.delete(
    '/api/user/:id/devices/:deviceId',
    {
      config: OWN_USER,
      schema: {
        summary: 'End one of your sign-ins',
        params: userParams.extend({ deviceId: idText }),
        response: answers({}),
      },
    },
    async (request) => {
      await signOutDevice(services, ownUser(request).userId, request.params.deviceId);
      return ok({});
    },
  );
};
