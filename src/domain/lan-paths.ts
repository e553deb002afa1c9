export const DEVICES_PATH = '/devices';
export const LAN_PATH = '/api/lan';
export const AUTHORITY_PATH = '/api/lan/packhouse.crt';
