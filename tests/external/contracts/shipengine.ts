import { openApiContract } from '../openapi-contract.ts';

/** Mends the places where the description, read strictly, allows no rating at all. */
function mend({ components: { schemas } }) {
  // It forbids extra fields in each part of an `allOf`, where the parts are closed together instead.
  for (const schema of Object.values(schemas)) delete schema.additionalProperties;

  // A rating takes a shipment or a shipment's id, and the description asks for both.
  const rating = schemas.calculate_rates_request_body;
  rating.allOf.push(rating.oneOf[1]);
  rating.required = ['shipment'];
  delete rating.oneOf;

  // It also asks for the shipment's id, carrier and service, which are what a rating answers with.
  schemas.address_validating_shipment.required = ['ship_to', 'ship_from'];
}

export const check = openApiContract([{ file: 'shipengine/openapi.yaml', mend }], ({ pathname }) =>
  pathname.startsWith('/v1/downloads/'),
);
