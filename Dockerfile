FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:24-slim
WORKDIR /app
ENV HOST=0.0.0.0 ASSAY_DATA_DIR=/data
RUN install -d -o node -g node /data && ln -s /app/dist/assay.js /usr/local/bin/assay
COPY --from=build --chown=node:node /app .
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/api/v1/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "--v8-pool-size=0", "dist/assay.js"]
CMD ["serve"]
