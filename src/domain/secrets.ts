const secretName = /pwd|passw|secret|token|hash|authorization|api_?key|logincode|entrykey|ticket|yzm/i;

export const masked = '******';

export const isSecretName = (name: string): boolean => secretName.test(name);
