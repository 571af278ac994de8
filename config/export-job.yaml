# A sharded export as a Kubernetes Indexed Job, and its merge. docs/clusters.md has the whole recipe.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: noisetile-export
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 100Gi }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: noisetile-export
spec:
  completionMode: Indexed
  completions: 16 # the N of --shard
  parallelism: 16
  backoffLimit: 32
  template:
    spec:
      restartPolicy: Never
      securityContext: { fsGroup: 65532 }
      volumes:
        - name: export
          persistentVolumeClaim: { claimName: noisetile-export }
      containers:
        - name: export
          image: noisetile
          args:
            - export
            - world=terra
            - layer=terrarium
            - --zoom=0-9
            - --shard=$(JOB_COMPLETION_INDEX)/16
            - --threads=8
            - --output=part-$(JOB_COMPLETION_INDEX).mbtiles
          workingDir: /export
          volumeMounts: [{ name: export, mountPath: /export }]
          resources:
            requests: { cpu: "8", memory: 2Gi }
---
# One Job cannot wait for another, so this one starts suspended.
apiVersion: batch/v1
kind: Job
metadata:
  name: noisetile-merge
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      securityContext: { fsGroup: 65532 }
      volumes:
        - name: export
          persistentVolumeClaim: { claimName: noisetile-export }
      containers:
        - name: merge
          image: noisetile
          command: [sh, -c, exec noisetile merge part-*.mbtiles -o planet.pmtiles]
          workingDir: /export
          volumeMounts: [{ name: export, mountPath: /export }]
          resources:
            requests: { cpu: "1", memory: 256Mi }
