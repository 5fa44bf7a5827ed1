export const verify = 'POST /api/pay/pay-verify';
export const byHand = 'POST /api/pay/pay-agent-hand';

export const differing = ({ json }) =>
  json.checks.filter(({ status }) => status === 'differs').map(({ check, detail }) => `${check}: ${detail}`);

export const finding = ({ json }, section, check) =>
  json.checks.find((one) => one.section === section && one.check === check);

/** A second profile on the same record. */
export async function colleagueAt(desk) {
  await desk.login('--profile night');
  return (line) => desk.run(`${line} --profile night`);
}
