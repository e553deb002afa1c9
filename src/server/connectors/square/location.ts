import { z } from 'zod';
import { currencyCode, identifier, prose } from '../fields.ts';
import { chooseLocation, rememberedLocation } from '../locations.ts';
import { listOf, type SquareApi } from './api.ts';

const answer = z.object({
  locations: listOf(
    z.object({
      id: identifier,
      name: prose(200),
      status: z.string().optional(),
      currency: currencyCode,
    }),
  ),
});

export interface Location {
  id: string;
  name: string;
  currency: string;
}

export async function findLocation(api: SquareApi, wanted: string | undefined): Promise<Location> {
  const active = (await api.call('GET', '/locations', answer)).locations
    .filter(({ status }) => status !== 'INACTIVE')
    .map(({ id, name = id, currency }) => ({ id, name, currency, sellsOnline: true }));
  const chosenId = chooseLocation(active, wanted);
  const chosen = active.find(({ id }) => id === chosenId);
  if (!chosen) throw new Error('The chosen location is none of those given.');
  return { id: chosen.id, name: chosen.name, currency: chosen.currency };
}

/** The location whose stock and sales are ours. */
export async function ourLocation(api: SquareApi, wanted: string | undefined): Promise<Location> {
  const find = async (): Promise<string> => JSON.stringify(await findLocation(api, wanted));
  return JSON.parse(await rememberedLocation(api.tools.memory, wanted, find)) as Location;
}
