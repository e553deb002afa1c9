import { invalidField } from '../../domain/refusal.ts';
import type { PostageProvider } from './provider.ts';
import { shipEngine } from './shipengine/provider.ts';
import { stamps } from './stamps/provider.ts';

export const PROVIDERS: readonly PostageProvider[] = [stamps, shipEngine];

export function providerFor(type: string): PostageProvider {
  const provider = PROVIDERS.find((candidate) => candidate.type === type);
  if (provider) return provider;
  throw invalidField('provider', `Choose ${PROVIDERS.map((each) => each.type).join(' or ')}.`);
}
