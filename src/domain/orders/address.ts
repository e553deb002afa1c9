import countries from 'i18n-iso-countries/index.js';
import english from 'i18n-iso-countries/langs/en.json' with { type: 'json' };
import {
  isSupportedCountry,
  parsePhoneNumberFromString,
  type PhoneNumber,
} from 'libphonenumber-js/min';
import type { Address } from '../wire/order.ts';

countries.registerLocale(english);

const MILITARY_CITIES = ['APO', 'FPO', 'DPO'];
const MILITARY_STATES = ['AE', 'AP', 'AA'];

/** The two-letter code of a country given by code or English name. Other text comes back as it is. */
function countryCode(country: string): string {
  const code = /^[a-z]{2,3}$/i.test(country) ? countries.toAlpha2(country) : undefined;
  return code && countries.isValid(code)
    ? code
    : (countries.getSimpleAlpha2Code(country, 'en') ?? country);
}

/** An address that names no country is in `home`, the account's. */
export function countryOf(address: Address, home: string): string {
  return countryCode(address.country?.length ? address.country : home);
}

export function isInternational(address: Address, home: string): boolean {
  return countryOf(address, home) !== countryCode(home);
}

export function isMilitary(address: Address, home: string): boolean {
  return (
    countryOf(address, home) === 'US' &&
    MILITARY_CITIES.includes(address.city?.toUpperCase() ?? '') &&
    MILITARY_STATES.includes(address.state?.toUpperCase() ?? '')
  );
}

export function phoneOf(address: Address, home: string): PhoneNumber | undefined {
  const country = countryOf(address, home);
  return parsePhoneNumberFromString(
    address.phone ?? '',
    isSupportedCountry(country) ? country : undefined,
  );
}

/** National form at home, international abroad. What is not a valid number stays as typed. */
export function formatPhone(address: Address, home: string): string {
  const number = phoneOf(address, home);
  if (!number?.isValid()) return address.phone ?? '';
  return !isInternational(address, home) && number.country === countryCode(home)
    ? number.formatNational()
    : number.formatInternational();
}

/** As on an envelope: the country is named only when it is not `home`. */
export function addressLines(address: Address, home: string): string[] {
  const { name, company, address: street, address2, city, state, postalCode } = address;
  const region = [state, postalCode].filter(Boolean).join(' ');
  const town = [city, region].filter(Boolean).join(isMilitary(address, home) ? ' ' : ', ');
  const country = isInternational(address, home)
    ? (countries.getName(countryOf(address, home), 'en') ?? address.country)
    : undefined;
  return [name, company, street, address2, town, country].filter((line): line is string =>
    Boolean(line),
  );
}

/** The address with its country as the three-letter code that address forms use, where it is known. */
export function withCountryCode(address: Address, home: string): Address {
  const country = countries.alpha2ToAlpha3(countryOf(address, home)) ?? address.country;
  return { ...address, country };
}
