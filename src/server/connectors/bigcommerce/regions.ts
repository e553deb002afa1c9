import { AU, CA, US } from 'country-region-data';

const ARMED_FORCES = 'Armed Forces ';

/** BigCommerce writes a state's name out, where carriers and the test for a military address want its code. */
export function regionCode(
  country: string | undefined,
  name: string | undefined,
): string | undefined {
  const [, , regions = []] = [US, CA, AU].find(([, code]) => code === country) ?? [];
  // One code stands for the forces in Europe, Canada, Africa and the Middle East.
  const theatre = name?.startsWith(ARMED_FORCES) ? name.slice(ARMED_FORCES.length) : undefined;
  const found = regions.find(([listed]) =>
    theatre === undefined
      ? listed === name
      : listed.startsWith(ARMED_FORCES) && listed.includes(theatre),
  );
  return found?.[1] ?? name;
}
