-- CreateEnum
CREATE TYPE "Role" AS ENUM ('admin', 'editor', 'viewer', 'annotator');

-- CreateEnum
CREATE TYPE "WorklistState" AS ENUM ('preparing', 'open', 'closed');

-- CreateEnum
CREATE TYPE "ItemState" AS ENUM ('open', 'disputed', 'final');

-- CreateEnum
CREATE TYPE "DatasetType" AS ENUM ('evaluation', 'inference_result', 'training');

-- CreateEnum
CREATE TYPE "ModelKind" AS ENUM ('chat', 'embedding', 'application');

-- CreateEnum
CREATE TYPE "StartState" AS ENUM ('claimed', 'started', 'checked', 'refused');

-- CreateEnum
CREATE TYPE "TaskStatus" AS ENUM ('WAITING', 'RUNNING', 'FINISH', 'FAILED', 'ABORTED');

-- CreateEnum
CREATE TYPE "TaskStage" AS ENUM ('planning', 'working', 'annotating');

-- CreateEnum
CREATE TYPE "ResultStatus" AS ENUM ('ok', 'error', 'blocked');

-- CreateEnum
CREATE TYPE "ScoreStatus" AS ENUM ('scored', 'error', 'blocked', 'skipped');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('pending', 'delivered', 'failed');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT,
    "role" "Role" NOT NULL,
    "passwordHash" TEXT,
    "removedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "lastUsedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordReset" (
    "userId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PasswordReset_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "SignInDomain" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SignInDomain_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "endsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" TEXT NOT NULL,
    "actorId" TEXT,
    "actorName" TEXT NOT NULL,
    "endpoint" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subjectType" TEXT NOT NULL,
    "subjectId" TEXT,
    "subjectName" TEXT,
    "role" "Role",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Worklist" (
    "id" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "runId" TEXT,
    "dimensionId" TEXT,
    "settings" JSONB NOT NULL,
    "state" "WorklistState" NOT NULL DEFAULT 'preparing',
    "total" INTEGER NOT NULL DEFAULT 0,
    "final" INTEGER NOT NULL DEFAULT 0,
    "disputed" INTEGER NOT NULL DEFAULT 0,
    "counts" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Worklist_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Assignment" (
    "worklistId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "assigned" BOOLEAN NOT NULL DEFAULT true,
    "labelled" INTEGER NOT NULL DEFAULT 0,
    "cursor" INTEGER NOT NULL DEFAULT 0,
    "current" INTEGER,
    "upcoming" INTEGER,
    "heldUntil" TIMESTAMP(3),

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("worklistId","userId")
);

-- CreateTable
CREATE TABLE "AnnotationItem" (
    "worklistId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "key" DOUBLE PRECISION NOT NULL,
    "repeat" SMALLINT NOT NULL,
    "runId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "rightRunId" TEXT,
    "rightPosition" INTEGER,
    "dimensionIds" TEXT[],
    "verdict" JSONB,
    "state" "ItemState" NOT NULL DEFAULT 'open',
    "labelCount" INTEGER NOT NULL DEFAULT 0,
    "decided" JSONB NOT NULL DEFAULT '{}',
    "settled" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "AnnotationItem_pkey" PRIMARY KEY ("worklistId","number")
);

-- CreateTable
CREATE TABLE "AnnotationLabel" (
    "worklistId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "values" JSONB NOT NULL,
    "comment" TEXT NOT NULL,
    "serial" SERIAL NOT NULL,

    CONSTRAINT "AnnotationLabel_pkey" PRIMARY KEY ("worklistId","number","userId")
);

-- CreateTable
CREATE TABLE "AnnotationSkip" (
    "worklistId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "AnnotationSkip_pkey" PRIMARY KEY ("worklistId","number","userId")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" "DatasetType" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "hiddenAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DatasetVersion" (
    "datasetId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "referenceCount" INTEGER NOT NULL,
    "conversationCount" INTEGER NOT NULL,
    "toolCount" INTEGER NOT NULL,
    "contextCount" INTEGER NOT NULL,
    "gaps" INTEGER[],
    "metadataKeys" TEXT[],
    "bytes" DOUBLE PRECISION NOT NULL,
    "promptTokens" DOUBLE PRECISION NOT NULL,
    "completionTokens" DOUBLE PRECISION NOT NULL,
    "outputTokens" DOUBLE PRECISION NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "DatasetVersion_pkey" PRIMARY KEY ("datasetId","number")
);

-- CreateTable
CREATE TABLE "Row" (
    "datasetId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "question" DOUBLE PRECISION NOT NULL,
    "prompt" TEXT NOT NULL,
    "messages" JSONB,
    "tools" JSON,
    "completion" TEXT,
    "output" TEXT,
    "context" TEXT,
    "metadata" JSONB,

    CONSTRAINT "Row_pkey" PRIMARY KEY ("datasetId","position","addedIn")
);

-- CreateTable
CREATE TABLE "Dimension" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "type" TEXT NOT NULL,
    "config" JSONB NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Dimension_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Leaderboard" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "shareToken" TEXT,
    "shareExpiresAt" TIMESTAMP(3),
    "ties" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Leaderboard_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LeaderboardDimension" (
    "leaderboardId" TEXT NOT NULL,
    "dimensionId" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "weight" DOUBLE PRECISION NOT NULL DEFAULT 1,

    CONSTRAINT "LeaderboardDimension_pkey" PRIMARY KEY ("leaderboardId","dimensionId")
);

-- CreateTable
CREATE TABLE "LeaderboardTask" (
    "leaderboardId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,

    CONSTRAINT "LeaderboardTask_pkey" PRIMARY KEY ("leaderboardId","taskId")
);

-- CreateTable
CREATE TABLE "Provider" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "encryptedKey" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Provider_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Model" (
    "id" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "remoteId" TEXT NOT NULL,
    "kind" "ModelKind" NOT NULL DEFAULT 'chat',
    "inputPrice" DOUBLE PRECISION,
    "outputPrice" DOUBLE PRECISION,
    "selfHosted" BOOLEAN NOT NULL DEFAULT false,
    "maxConcurrency" INTEGER NOT NULL DEFAULT 32,
    "requestsPerMinute" INTEGER,
    "timeoutSeconds" INTEGER NOT NULL DEFAULT 600,
    "streaming" BOOLEAN NOT NULL DEFAULT false,
    "parameters" JSONB NOT NULL DEFAULT '{}',
    "application" JSONB,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Model_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Schedule" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "cron" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "task" JSONB NOT NULL,
    "uses" TEXT[],
    "nextAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Schedule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScheduleStart" (
    "id" TEXT NOT NULL,
    "scheduleId" TEXT NOT NULL,
    "state" "StartState" NOT NULL DEFAULT 'claimed',
    "refusal" TEXT,
    "drops" JSONB NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ScheduleStart_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" JSONB NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "status" "TaskStatus" NOT NULL DEFAULT 'WAITING',
    "stage" "TaskStage" NOT NULL DEFAULT 'planning',
    "failureReason" TEXT,
    "waitingReason" TEXT,
    "input" JSONB NOT NULL,
    "pkJudge" JSONB,
    "decision" JSONB,
    "batchSize" INTEGER NOT NULL,
    "continuedFromId" TEXT,
    "hiddenAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "workedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TaskDimension" (
    "taskId" TEXT NOT NULL,
    "dimensionId" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "config" JSONB NOT NULL,
    "model" JSONB,
    "grading" TEXT NOT NULL,

    CONSTRAINT "TaskDimension_pkey" PRIMARY KEY ("taskId","dimensionId")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "datasetId" TEXT NOT NULL,
    "datasetVersion" INTEGER NOT NULL,
    "modelId" TEXT,
    "model" JSONB,
    "systemPrompt" TEXT,
    "template" TEXT,
    "total" INTEGER NOT NULL,
    "questions" TEXT,
    "tally" JSONB NOT NULL DEFAULT '{}',
    "revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Batch" (
    "runId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "positions" INTEGER[],
    "keys" DOUBLE PRECISION[],
    "done" BOOLEAN NOT NULL DEFAULT false,
    "revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Batch_pkey" PRIMARY KEY ("runId","number")
);

-- CreateTable
CREATE TABLE "Result" (
    "runId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "repeat" SMALLINT NOT NULL,
    "key" DOUBLE PRECISION NOT NULL,
    "status" "ResultStatus" NOT NULL,
    "output" TEXT,
    "error" TEXT,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "latencyMs" INTEGER,
    "cost" DOUBLE PRECISION,
    "detail" JSONB,

    CONSTRAINT "Result_pkey" PRIMARY KEY ("runId","position","repeat")
);

-- CreateTable
CREATE TABLE "Score" (
    "runId" TEXT NOT NULL,
    "dimensionId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "repeat" SMALLINT NOT NULL,
    "status" "ScoreStatus" NOT NULL,
    "value" DOUBLE PRECISION,
    "label" TEXT,
    "passed" BOOLEAN,
    "reason" TEXT,
    "detail" JSONB,

    CONSTRAINT "Score_pkey" PRIMARY KEY ("runId","dimensionId","position","repeat")
);

-- CreateTable
CREATE TABLE "Slots" (
    "modelId" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "held" INTEGER NOT NULL,
    "wanted" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Slots_pkey" PRIMARY KEY ("modelId","holder")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "events" TEXT[],
    "encryptedSecret" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "since" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAt" TIMESTAMP(3),
    "responseStatus" INTEGER,
    "error" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_userId_idx" ON "ApiKey"("userId");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_email_key" ON "Invitation"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "PasswordReset_hash_key" ON "PasswordReset"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "SignInDomain_name_key" ON "SignInDomain"("name");

-- CreateIndex
CREATE INDEX "Throttle_endsAt_idx" ON "Throttle"("endsAt");

-- CreateIndex
CREATE INDEX "AuditEvent_createdAt_id_idx" ON "AuditEvent"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Worklist_taskId_idx" ON "Worklist"("taskId");

-- CreateIndex
CREATE UNIQUE INDEX "Worklist_runId_dimensionId_key" ON "Worklist"("runId", "dimensionId");

-- CreateIndex
CREATE INDEX "Assignment_userId_idx" ON "Assignment"("userId");

-- CreateIndex
CREATE INDEX "AnnotationItem_state_worklistId_number_idx" ON "AnnotationItem"("state", "worklistId", "number");

-- CreateIndex
CREATE INDEX "AnnotationItem_runId_position_idx" ON "AnnotationItem"("runId", "position");

-- CreateIndex
CREATE INDEX "AnnotationItem_rightRunId_rightPosition_idx" ON "AnnotationItem"("rightRunId", "rightPosition");

-- CreateIndex
CREATE INDEX "AnnotationLabel_serial_idx" ON "AnnotationLabel"("serial");

-- CreateIndex
CREATE UNIQUE INDEX "Leaderboard_shareToken_key" ON "Leaderboard"("shareToken");

-- CreateIndex
CREATE INDEX "LeaderboardDimension_dimensionId_idx" ON "LeaderboardDimension"("dimensionId");

-- CreateIndex
CREATE INDEX "LeaderboardTask_taskId_idx" ON "LeaderboardTask"("taskId");

-- CreateIndex
CREATE INDEX "ScheduleStart_scheduleId_createdAt_idx" ON "ScheduleStart"("scheduleId", "createdAt");

-- CreateIndex
CREATE INDEX "ScheduleStart_state_idx" ON "ScheduleStart"("state");

-- CreateIndex
CREATE INDEX "Task_createdAt_idx" ON "Task"("createdAt");

-- CreateIndex
CREATE INDEX "TaskDimension_dimensionId_idx" ON "TaskDimension"("dimensionId");

-- CreateIndex
CREATE INDEX "Run_taskId_idx" ON "Run"("taskId");

-- CreateIndex
CREATE INDEX "Run_datasetId_idx" ON "Run"("datasetId");

-- CreateIndex
CREATE INDEX "Score_runId_dimensionId_value_position_repeat_idx" ON "Score"("runId", "dimensionId", "value", "position", "repeat");

-- CreateIndex
CREATE INDEX "Delivery_webhookId_createdAt_idx" ON "Delivery"("webhookId", "createdAt");

-- CreateIndex
CREATE INDEX "Delivery_nextAt_idx" ON "Delivery"("nextAt");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_webhookId_event_subject_key" ON "Delivery"("webhookId", "event", "subject");

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PasswordReset" ADD CONSTRAINT "PasswordReset_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Worklist" ADD CONSTRAINT "Worklist_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_worklistId_fkey" FOREIGN KEY ("worklistId") REFERENCES "Worklist"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnnotationItem" ADD CONSTRAINT "AnnotationItem_worklistId_fkey" FOREIGN KEY ("worklistId") REFERENCES "Worklist"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnnotationLabel" ADD CONSTRAINT "AnnotationLabel_worklistId_fkey" FOREIGN KEY ("worklistId") REFERENCES "Worklist"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnnotationSkip" ADD CONSTRAINT "AnnotationSkip_worklistId_fkey" FOREIGN KEY ("worklistId") REFERENCES "Worklist"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DatasetVersion" ADD CONSTRAINT "DatasetVersion_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LeaderboardDimension" ADD CONSTRAINT "LeaderboardDimension_leaderboardId_fkey" FOREIGN KEY ("leaderboardId") REFERENCES "Leaderboard"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LeaderboardDimension" ADD CONSTRAINT "LeaderboardDimension_dimensionId_fkey" FOREIGN KEY ("dimensionId") REFERENCES "Dimension"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LeaderboardTask" ADD CONSTRAINT "LeaderboardTask_leaderboardId_fkey" FOREIGN KEY ("leaderboardId") REFERENCES "Leaderboard"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LeaderboardTask" ADD CONSTRAINT "LeaderboardTask_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Model" ADD CONSTRAINT "Model_providerId_fkey" FOREIGN KEY ("providerId") REFERENCES "Provider"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScheduleStart" ADD CONSTRAINT "ScheduleStart_scheduleId_fkey" FOREIGN KEY ("scheduleId") REFERENCES "Schedule"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskDimension" ADD CONSTRAINT "TaskDimension_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskDimension" ADD CONSTRAINT "TaskDimension_dimensionId_fkey" FOREIGN KEY ("dimensionId") REFERENCES "Dimension"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;
