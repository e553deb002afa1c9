# The full image has the compiler that better-sqlite3 needs where it finds no ready-made binary.
FROM node:26-trixie AS build
WORKDIR /app
COPY . .
# Installing also builds dist/.
RUN npm ci && npm prune --omit=dev

FROM node:26-trixie-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN ln -s /app/bin/packhouse.js /usr/local/bin/packhouse \
  && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production PACKHOUSE_DATA=/data PACKHOUSE_HOST=0.0.0.0 PORT=8080
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=1m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["packhouse"]
CMD ["serve"]
