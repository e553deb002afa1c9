/** `value` is the Trading API's id for a site, and `marketplace` the REST APIs'. */
export const SITES = [
  { value: '0', marketplace: 'EBAY_US', label: 'United States' },
  { value: '2', marketplace: 'EBAY_CA', label: 'Canada' },
  { value: '3', marketplace: 'EBAY_GB', label: 'United Kingdom' },
  { value: '15', marketplace: 'EBAY_AU', label: 'Australia' },
  { value: '77', marketplace: 'EBAY_DE', label: 'Germany' },
] as const;
