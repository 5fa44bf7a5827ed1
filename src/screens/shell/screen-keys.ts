export const screenKeys = `
`;
