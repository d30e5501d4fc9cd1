export const accessRouters = {};
